"""Exports in the manner of many schools' systems. Model-written: no file or person is real.

Each has the pupils that it should give, as "given/surname/class".
"""

import pytest

from game.files.class_lists import rosters

EXPORTS = {
    "valencia-xml": (
        '<?xml version="1.0" encoding="UTF-8"?><centro codigo="46000001" curso="2026">'
        '<grupos><grupo codigo="1ESOA" nombre="1r ESO A"/><grupo codigo="1ESOB" nombre="1r ESO B"/>'
        '</grupos><docentes><docente nombre="Empar" apellido1="Ros" apellido2="Gil"/>'
        '<docente nombre="Toni" apellido1="Mas" apellido2="Pla"/></docentes><alumnos>'
        '<alumno NIA="1" nombre="Neus" apellido1="Bou" apellido2="Sanz" estado_matricula="M" '
        'curso="1929372822" grupo="1ESOA" turno="D"/>'
        '<alumno NIA="2" nombre="Ximo" apellido1="Pons" apellido2="" estado_matricula="B" '
        'curso="1929372822" grupo="1ESOA" turno="D"/>'
        '<alumno NIA="3" nombre="Aitana" apellido1="Roig" apellido2="Vives" estado_matricula="M" '
        'curso="1929372822" grupo="1ESOB" turno="D"/></alumnos></centro>',
        "Neus/Bou Sanz/1ESOA, Aitana/Roig Vives/1ESOB",
    ),
    "galicia-leaving-date": (
        "Nº exp.;1º apelido;2º apelido;Nome;Data de nacemento;Ensino;Curso;Grupo;Data de baixa\n"
        "101;Rial;Outeiro;Sabela;02/03/2016;Educación primaria;5º;A;\n"
        "102;Lema;Pose;Anxo;12/07/2016;Educación primaria;5º;A;14/10/2024\n"
        "103;Cao;Seixas;Xiana;30/01/2015;Educación primaria;6º;B;",
        "Sabela/Rial Outeiro/5ºA, Xiana/Cao Seixas/6ºB",
    ),
    "galicia-accounts": (
        "Apelidos e nome do alumno/a\tUsuario\tContrasinal\tGrupo de referencia\tPerfil\n"
        "Rial Outeiro, Sabela\tsrial\tlua12\t5ºA\tAlumnado\n"
        "Pita Rego, Carme\tcpita\tsol09\t5ºA\tProfesorado\n"
        "Lema Pose, Anxo\talema\tmar03\t5ºB\tAlumnado",
        "Sabela/Rial Outeiro/5ºA, Anxo/Lema Pose/5ºB",
    ),
    "catalonia-status": (
        "Identificador de l'alumne/a;Nom de l'alumne/a;Primer cognom;Segon cognom;Nivell;Grup;"
        "Estat de la matrícula;Nom tutor 1;Adreça\n"
        "11;Ona;Serra;Bosch;3r;A;Alta;Mercè;Major 3\n12;Biel;Font;Riu;3r;B;Baixa;Joan;Nou 1\n"
        "13;Arlet;Coll;Prat;4t;B;Alta;Pere;Sol 2",
        "Ona/Serra Bosch/3r A, Arlet/Coll Prat/4t B",
    ),
    "catalonia-web-page": (
        "<html><head><title>Llistat</title><style>td{color:red}</style></head><body>"
        "<h1>Escola El Turó</h1><h2>Grup: 5è A</h2><table><tr><th>Núm.<th>Cognoms i nom"
        "<th>Contrasenya<tr><td>1<td>Serra Bosch, Ona<td>gat11<tr><td>2<td>Font Riu, Biel<td>gos07"
        "</table><h2>Grup: 5è B</h2><table><tr><th>Núm.<th>Cognoms i nom<th>Contrasenya"
        "<tr><td>1<td>Coll&nbsp;Prat, Gal&middot;la<td>os123</table><p>Imprès avui</body></html>",
        "Ona/Serra Bosch/5è A, Biel/Font Riu/5è A, Gal·la/Coll Prat/5è B",
    ),
    "madrid-joined": (
        "NIA,APELLIDO1ALUMNO,APELLIDO2ALUMNO,NOMBREALUMNO,FECHANACIMIENTO,DESCGRUPO,NOMBREPADRE\n"
        "1,Mora,Gil,Vega,01/01/2014,E1A,Raúl\n2,Sanz,Rey,Darío,02/02/2014,E1B,Iván",
        "Vega/Mora Gil/E1A, Darío/Sanz Rey/E1B",
    ),
    "spain-two-row-header": (
        "Nº;Datos del alumno;;Grupo;Datos de la madre;\n;Apellidos;Nombre;;Apellidos;Nombre\n"
        "1;Mora Gil;Vega;2ºA;Gil Paz;Rosa\n2;Sanz Rey;Darío;2ºB;Rey Sol;Inés",
        "Vega/Mora Gil/2ºA, Darío/Sanz Rey/2ºB",
    ),
    "moodle-upload": (
        "username,password,firstname,lastname,email,cohort1,suspended\n"
        "vmora,Cambiame1,Vega,Mora Gil,v@example.org,1ESOA,0\n"
        "dsanz,Cambiame1,Darío,Sanz Rey,d@example.org,1ESOA,1\n"
        "lpaz,Cambiame1,Leo,Paz Ruiz,l@example.org,2ESOB,0",
        "Vega/Mora Gil/1ESOA, Leo/Paz Ruiz/2ESOB",
    ),
    "moodle-participants": (
        'Nombre,Apellido(s),"Número de ID","Dirección de correo",Roles,Grupos\n'
        "Vega,Mora Gil,,v@example.org,Estudiante,3A\n"
        "Elsa,Roca Mir,,e@example.org,Profesor sin permiso de edición,3A\n"
        "Leo,Paz Ruiz,,l@example.org,Estudiante,3B",
        "Vega/Mora Gil/3A, Leo/Paz Ruiz/3B",
    ),
    "google-stages": (
        "First Name [Required],Last Name [Required],Password [Required],Org Unit Path [Required],"
        "Status [READ ONLY],Change Password at Next Sign-In\n"
        "Vega,Mora,****,/Alumnos/Primaria/1A,Active,False\n"
        "Leo,Paz,****,/Alumnos/ESO/1A,Active,False\nElsa,Roca,****,/Profesorado,Active,False\n"
        "Iván,Gil,****,/Alumnos/ESO/1A,Suspended,False",
        "Vega/Mora/1A Primaria, Leo/Paz/1A ESO",
    ),
    "mexico-shifts": (
        "CCT,TURNO,GRADO,GRUPO,CURP,PRIMER APELLIDO,SEGUNDO APELLIDO,NOMBRE(S),ESTATUS\n"
        "09DPR0001A,MATUTINO,3,A,XAXX010101,LUNA,RIOS,ITZEL,INSCRITO\n"
        "09DPR0001A,VESPERTINO,3,A,XAXX010102,CRUZ,VEGA,GAEL,INSCRITO\n"
        "09DPR0001A,MATUTINO,3,A,XAXX010103,SOSA,LARA,IKER,BAJA POR TRASLADO",
        "ITZEL/LUNA RIOS/3A MATUTINO, GAEL/CRUZ VEGA/3A VESPERTINO",
    ),
    "mexico-register": (
        "ESCUELA PRIMARIA EL NOPAL,,,,\nCLAVE: 09DPR0001A,,,,\nGRADO: 4,,,,\nGRUPO: B,,,,\n"
        "N.L.,NOMBRE DEL ALUMNO,,,SEXO\n,A. PATERNO,A. MATERNO,NOMBRE(S),\n"
        "1,LUNA,RIOS,ITZEL,M\n2,CRUZ,VEGA,GAEL,H\n3,,,,\n,HOMBRES,1,,\n,MUJERES,1,,",
        "ITZEL/LUNA RIOS/4B, GAEL/CRUZ VEGA/4B",
    ),
    "peru": (
        "ID;GRADO;SECCIÓN;CÓDIGO DEL ESTUDIANTE;APELLIDO PATERNO;APELLIDO MATERNO;NOMBRES;"
        "ESTADO DE MATRICULA;APELLIDOS Y NOMBRES DEL APODERADO\n"
        "1;PRIMERO;A;0001;QUISPE;MAMANI;KILLA;DEFINITIVA;MAMANI ROJAS ANA\n"
        "2;PRIMERO;B;0002;ROJAS;HUAMAN;INTI;TRASLADADO;ROJAS PAZ LUIS\n"
        "3;SEGUNDO;A;0003;TORRES;CHAVEZ;SAMI;EN PROCESO;TORRES GIL EVA",
        "KILLA/QUISPE MAMANI/PRIMERO A, SAMI/TORRES CHAVEZ/SEGUNDO A",
    ),
    "argentina": (
        "Apellido y Nombre;DNI;Año;División;Turno;Condición\n"
        "Ferreyra, Bautista;50000001;2°;A;Mañana;Regular\n"
        "Ledesma, Mora;50000002;2°;B;Mañana;Regular\nPaz, Ciro;50000003;3°;A;Mañana;Baja",
        "Bautista/Ferreyra/2°A, Mora/Ledesma/2°B",
    ),
    "ecuador": (
        "No.;CÉDULA;NÓMINA DE ESTUDIANTES;AÑO ESCOLAR;GRADO/CURSO;PARALELO;REPRESENTANTE\n"
        "1;0100000001;Loor Vera, Dana;2026-2027;5to EGB;A;Vera Paz, Rosa\n"
        "2;0100000002;Mera Cruz, Eliel;2026-2027;6to EGB;A;Mera Gil, Juan",
        "Dana/Loor Vera/5to EGB A, Eliel/Mera Cruz/6to EGB A",
    ),
    "guatemala": (
        "Clave,Código personal,Apellidos,Nombres,Grado,Sección,Nombre del encargado\n"
        "1,A123BCD,Xol Caal,Ixchel,Cuarto,A,Rosa Caal\n2,B234CDE,Pop Tzul,Josué,Cuarto,B,Juan Pop",
        "Ixchel/Xol Caal/Cuarto A, Josué/Pop Tzul/Cuarto B",
    ),
    "colombia": (
        "Primer nombre;Segundo nombre;Primer apellido;Segundo apellido;Tipo de documento;Grado;"
        "Grupo;Estado actual\nSara;Isabel;Mejía;Toro;TI;7;702;Matriculado\n"
        "Juan;;Ossa;Rúa;TI;10;1001;Matriculado\nEma;;Gil;Paz;TI;7;701;Cancelado",
        "Sara Isabel/Mejía Toro/702, Juan/Ossa Rúa/1001",
    ),
    "uk-report-xml": (
        "<SuperStarReport><Record><multiple_id>1,1</multiple_id><Legal_x0020_Surname>Ashby"
        "</Legal_x0020_Surname><Forename>Tamsin</Forename><Year>Year 8</Year><Reg>8RW</Reg>"
        "</Record><Record><multiple_id>2,1</multiple_id><Legal_x0020_Surname>Dunmore"
        "</Legal_x0020_Surname><Forename>Kofi</Forename><Year>Year 9</Year></Record>"
        "</SuperStarReport>",
        "Tamsin/Ashby/8RW, Kofi/Dunmore/Year 9",
    ),
    "uk-excel-2003": (
        '<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>'
        '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" '
        'xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="Report">'
        "<Table><Row><Cell><Data>Surname Forename</Data></Cell><Cell><Data>UPN</Data></Cell>"
        "<Cell><Data>Reg Group</Data></Cell><Cell><Data>Enrolment Status</Data></Cell></Row>"
        '<Row><Cell><Data>ASHBY Tamsin</Data></Cell><Cell ss:Index="3"><Data>8RW</Data></Cell>'
        "<Cell><Data>Single Registration</Data></Cell></Row>"
        '<Row><Cell><Data>DUNMORE Kofi</Data></Cell><Cell ss:Index="3"><Data>9JP</Data></Cell>'
        "<Cell><Data>Leaver</Data></Cell></Row></Table></Worksheet></Workbook>",
        "Tamsin/ASHBY/8RW",
    ),
    "uk-primary": (
        "Pupil.LegalForename,Pupil.LegalSurname,Pupil.NCYear,Pupil.ClassName,Pupil.OnRoll,"
        "SEN Status,Contact1.Forename,Contact1.Surname\n"
        "Tamsin,Ashby,3,Otters,Y,N,Jo,Ashby\nKofi,Dunmore,4,Herons,Y,K,Al,Dunmore\n"
        "Bryn,Eller,4,Herons,N,N,Di,Eller",
        "Tamsin/Ashby/3 Otters, Kofi/Dunmore/4 Herons",
    ),
    "scotland": (
        "SCN,Known As,Forename,Surname,Stage,Register Class,House,Date of Leaving\n"
        "1,Tam,Tamsin,Ashby,S1,1A2,Skye,\n2,Kofi,Kofi,Dunmore,S2,2B1,Mull,\n"
        "3,Bryn,Bryn,Eller,S2,2B1,Mull,21-Jun-2024",
        "Tamsin/Ashby/1A2, Kofi/Dunmore/2B1",
    ),
    "us-district": (
        "Student_Number\tLastFirst\tGrade_Level\tHome_Room\tEnroll_Status\tExitDate\t"
        "Student_Web_Password\n1001\tAlder, Juniper\t4\t4-Ortiz\t0\t06/12/2089\tapple12\n"
        "1002\tBoone, Wyatt\t4\t4-Kim\t2\t10/01/2024\tpear34\n"
        "1003\tCruz, Nova\t5\t5-Lee\t0\t06/12/2089\tplum56",
        "Juniper/Alder/4-Ortiz, Nova/Cruz/5-Lee",
    ),
    "us-gradebook": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (101),Current Grade\n"
        "    Points Possible,,,,,10,(read only)\n"
        '"Alder, Juniper",1,s1,jalder,6B,9,A\n"Boone, Wyatt",2,s2,wboone,6B,7,C\n'
        '"Student, Test",3,,a1b2c3,6B,,',
        "Juniper/Alder/6B, Wyatt/Boone/6B",
    ),
    "us-prefixed": (
        "STU_ID,STU_LAST_NM,STU_FIRST_NM,STU_GRADE,STU_HOMEROOM,STU_STATUS,STU_PIN\n"
        "1,Alder,Juniper,03,3A,Active,4821\n2,Boone,Wyatt,03,3B,Withdrawn,9911\n"
        "3,Cruz,Nova,04,4A,Active,1200",
        "Juniper/Alder/3A, Nova/Cruz/4A",
    ),
    "us-template": (
        "First name*,Last name*,Class (e.g. 5B),Username (optional),Password (min. 6 characters)\n"
        "Enter the first name,Enter the last name,Enter the class,Leave blank,Leave blank\n"
        "Juniper,Alder,5B,,tiger7\nWyatt,Boone,5C,,zebra2",
        "Juniper/Alder/5B, Wyatt/Boone/5C",
    ),
    "microsoft-365": (
        "Display name,First name,Last name,User principal name,Department,Title,Block credential\n"
        "Tamsin Ashby,Tamsin,Ashby,t@example.org,8A,Student,False\n"
        "Ruth Vane,Ruth,Vane,r@example.org,Science,Teacher,False\n"
        "Kofi Dunmore,Kofi,Dunmore,k@example.org,9B,Student,False",
        "Tamsin/Ashby/8A, Kofi/Dunmore/9B",
    ),
    "basque-bilingual": (
        "Abizenak / Apellidos;Izena / Nombre;Taldea / Grupo;Pasahitza / Contraseña\n"
        "Etxe Goiko;Ane;3A;katu12\nIbarra Olano;Unai;3B;otso34",
        "Ane/Etxe Goiko/3A, Unai/Ibarra Olano/3B",
    ),
    "balearic": (
        "Llinatges i nom;Exp.;Estudis;Curs;Grup;Data baixa;Tutor/a\n"
        "Mir Pons, Aina;1;ESO;2n;C;;Bel Coll\nTous Vich, Tomeu;2;ESO;2n;C;3/2/2025;Bel Coll\n"
        "Sard Moll, Pep;3;ESO;3r;A;;Joan Mas",
        "Aina/Mir Pons/2n C, Pep/Sard Moll/3r A",
    ),
    "canary-islands": (
        "CIAL;Nombre;Primer Apellido;Segundo Apellido;Estudio;Grupo Clase;Fecha Fin Matrícula\n"
        "A1;Yaiza;Tacoronte;Paz;1º ESO;1ESOA;\nA2;Airam;Baute;Gil;1º ESO;1ESOB;12/11/2024",
        "Yaiza/Tacoronte Paz/1ESOA",
    ),
    "galicia-nested-xml": (
        '<centro><grupo nome="4ºA"><alumno><nome>Sabela</nome><apelidos>Rial Pose</apelidos>'
        "<nai><nome>Rosa</nome></nai></alumno><alumno><nome>Anxo</nome><apelidos>Lema Cao"
        '</apelidos></alumno></grupo><grupo nome="4ºB"><alumno><nome>Xiana</nome>'
        "<apelidos>Cao Rego</apelidos></alumno></grupo></centro>",
        "Sabela/Rial Pose/4ºA, Anxo/Lema Cao/4ºA, Xiana/Cao Rego/4ºB",
    ),
    "spain-form-answers": (
        "Marca temporal,Nombre y apellidos del alumno/a,¿En qué clase está?,Nombre de la madre\n"
        "1/10/2026 9:00,Vega Mora Gil,4º A,Rosa Gil\n1/10/2026 9:05,Leo Paz Ruiz,5º B,Inés Ruiz",
        "Vega/Mora Gil/4º A, Leo/Paz Ruiz/5º B",
    ),
    "venezuela": (
        "N°;Cédula escolar;Apellidos y Nombres del Estudiante;Grado y Sección;Sexo\n"
        "1;111;Rondón Mata, Luz;4to A;F\n2;112;Salas Brito, Eli;4to B;M\n;;Total varones: 1;;",
        "Luz/Rondón Mata/4to A, Eli/Salas Brito/4to B",
    ),
    "costa-rica": (
        "Identificación,Primer Apellido,Segundo Apellido,Nombre,Nivel,Sección,Estado\n"
        "1,Solís,Mora,Fabián,Sétimo,7-1,Regular\n2,Ureña,Vega,Mía,Sétimo,7-2,Regular\n"
        "3,Arce,Paz,Ian,Octavo,8-1,Excluido",
        "Fabián/Solís Mora/Sétimo 7-1, Mía/Ureña Vega/Sétimo 7-2",
    ),
    "chile-tall-cells": (
        '<table><tr><td colspan="3">Nómina 2026</td></tr><tr><td>Curso</td><td>RUT</td>'
        '<td>Nombre Completo</td></tr><tr><td rowspan="2">5° Básico A</td><td>1-9</td>'
        "<td>Soto Rojas, Maite</td></tr><tr><td>2-7</td><td>Vera Lagos, Benja</td></tr>"
        "<tr><td>5° Básico B</td><td>3-5</td><td>Pino Díaz, Emi</td></tr></table>",
        "Maite/Soto Rojas/5° Básico A, Benja/Vera Lagos/5° Básico A, Emi/Pino Díaz/5° Básico B",
    ),
    "uk-tutor": (
        "Adno,Name,Yr,Tutor,Gender,Pupil Premium\n"
        '1,"Ashby, Tamsin",8,8RW,F,Y\n2,"Dunmore, Kofi",8,8JP,M,N\n3,"Eller, Bryn",9,9AB,M,N',
        "Tamsin/Ashby/8RW, Kofi/Dunmore/8JP, Bryn/Eller/9AB",
    ),
    "us-sync": (
        "School_id,Student_id,Last_name,Middle_name,First_name,Grade,Dob,Ell_status,Frl_status,"
        "Student_city,Contact_type,Contact_name,Username,Password\n"
        "1,1,Alder,,Juniper,Kindergarten,1/2/2021,N,F,Twin Oaks,guardian,Al Alder,ja,sunny\n"
        "1,2,Boone,,Wyatt,1,3/4/2020,Exited,N,Twin Oaks,primary,Di Boone,wb,rainy",
        "Juniper/Alder/Kindergarten, Wyatt/Boone/1",
    ),
}


@pytest.mark.parametrize("system", EXPORTS)
def test_an_export_gives_its_pupils(tmp_path, system):
    text, expected = EXPORTS[system]
    (tmp_path / "export").write_text(text, "utf-8")
    pupils = rosters.read(tmp_path / "export")
    assert ", ".join(f"{p.given}/{p.surname}/{p.school_class}" for p in pupils) == expected
